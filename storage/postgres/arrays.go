package postgres

import (
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
)

// A column of records is a large argument. The library would grow its buffer for
// one many times over, and that made half of a sale's garbage.
func sizeTextArrays(types *pgtype.Map) {
	array, _ := types.TypeForOID(pgtype.TextArrayOID)
	types.RegisterType(&pgtype.Type{Name: array.Name, OID: array.OID, Codec: sizingCodec{array.Codec}})
}

type sizingCodec struct{ pgtype.Codec }

func (c sizingCodec) PlanEncode(m *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	if texts, is := value.([]string); is {
		return sizingPlan{c.Codec.PlanEncode(m, oid, format, pgtype.FlatArray[string](texts))}
	}
	return c.Codec.PlanEncode(m, oid, format, value)
}

type sizingPlan struct{ pgtype.EncodePlan }

func (p sizingPlan) Encode(value any, buf []byte) ([]byte, error) {
	const header, perText = 20, 4
	texts, size := value.([]string), header
	for _, text := range texts {
		size += perText + len(text)
	}
	return p.EncodePlan.Encode(pgtype.FlatArray[string](texts), slices.Grow(buf, size))
}
