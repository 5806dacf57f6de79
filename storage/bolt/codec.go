package bolt

import (
	"encoding/binary"
	"slices"
	"time"
)

// codec writes or reads a record's fields by position, so one function
// describes each record for both directions (see fields.go).
//
// Every zero value is one zero byte. A struct starts with its length and leaves
// off its trailing zero fields, and reading past its end gives zeros. So a
// field added at the end of any struct reads as zero from older records.
type codec struct {
	reading bool

	out  []byte
	used int // the end of the last field in out that is not zero

	in     string // decoded text shares it, which saves allocating each piece
	broken bool
}

// encode uses c only for its buffer.
func encode[T any](c *codec, record *T, fields func(*codec, *T)) []byte {
	c.out, c.used = c.out[:0], 0
	fields(c, record)
	return slices.Clone(c.out[:c.used])
}

func decode[T any](data []byte, fields func(*codec, *T)) (record *T, ok bool) {
	c := codec{reading: true, in: string(data)}
	record = new(T)
	fields(&c, record)
	return record, !c.broken
}

func (c *codec) put(n uint64) {
	c.out = binary.AppendUvarint(c.out, n)
	if n != 0 {
		c.used = len(c.out)
	}
}

func (c *codec) get() uint64 {
	if c.in == "" {
		return 0
	}
	n, size := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		c.in, c.broken = "", true
		return 0
	}
	c.in = c.in[size:]
	return n
}

// take reads a length and that many bytes.
func (c *codec) take() (taken string) {
	length := c.get()
	if length > uint64(len(c.in)) {
		c.in, c.broken = "", true
		return ""
	}
	taken, c.in = c.in[:length], c.in[length:]
	return taken
}

func text[T ~string](c *codec, field *T) {
	if c.reading {
		*field = T(c.take())
	} else if c.put(uint64(len(*field))); *field != "" {
		c.out = append(c.out, *field...)
		c.used = len(c.out)
	}
}

func blob(c *codec, field *[]byte) {
	content := string(*field)
	text(c, &content)
	if c.reading && content != "" {
		*field = []byte(content)
	}
}

// number keeps the sign in the lowest bit, so that small negatives are short too.
func number[T ~int | ~int32 | ~int64](c *codec, field *T) {
	if c.reading {
		n := c.get()
		*field = T(int64(n>>1) ^ -int64(n&1))
	} else {
		n := int64(*field)
		c.put(uint64(n<<1 ^ n>>63))
	}
}

func flag(c *codec, field *bool) {
	switch {
	case c.reading:
		*field = c.get() != 0
	case *field:
		c.put(1)
	default:
		c.put(0)
	}
}

// instant reads back in UTC. It counts nanoseconds from 1, leaving 0 for the zero time.
func instant(c *codec, field *time.Time) {
	var nanoseconds, seconds int64
	if !field.IsZero() {
		nanoseconds, seconds = int64(field.Nanosecond())+1, field.Unix()
	}
	number(c, &nanoseconds)
	if nanoseconds == 0 {
		return
	}
	number(c, &seconds)
	if c.reading {
		*field = time.Unix(seconds, nanoseconds-1).UTC()
	}
}

func nested[T any](c *codec, field *T, fields func(*codec, *T)) {
	if c.reading {
		inside := c.take()
		rest := c.in
		c.in = inside
		fields(c, field)
		c.in = rest
		return
	}
	c.put(0) // room for the length, which nearly always fits a byte
	start, used := len(c.out), c.used
	fields(c, field)
	if c.used == used {
		c.out = c.out[:start]
		return
	}
	var buffer [binary.MaxVarintLen64]byte
	c.out = slices.Replace(c.out[:c.used], start-1, start, binary.AppendUvarint(buffer[:0], uint64(c.used-start))...)
	c.used = len(c.out)
}

func optional[T any](c *codec, field **T, fields func(*codec, *T)) {
	present := *field != nil
	flag(c, &present)
	if !present {
		return
	}
	if c.reading {
		*field = new(T)
	}
	nested(c, *field, fields)
}

// list reads an empty list back as nil.
func list[S ~[]T, T any](c *codec, field *S, fields func(*codec, *T)) {
	count := len(*field)
	number(c, &count)
	if count == 0 {
		return
	}
	if c.reading {
		if count < 0 || count > len(c.in) {
			c.broken = true
			return
		}
		*field = make(S, count)
	}
	for i := range *field {
		nested(c, &(*field)[i], fields)
	}
	c.used = len(c.out) // each element keeps at least a byte, which bounds count
}
