package printing

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"boxoffice/domain"
	"boxoffice/domain/office"
)

// PrintPDF is Print to one PDF file, with the width and font of the till's
// printer. It replaces an earlier PDF, but no other file.
func PrintPDF(ctx context.Context, office *office.Office, req domain.Request, booking domain.Code, path string) (Printed, error) {
	p, t, err := printerAt(office, req.Till, "")
	if err != nil {
		return Printed{}, err
	}
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !startsWith(path, "%PDF-")) {
		return Printed{}, invalid("%q already holds something other than a PDF. Name a new file.", path)
	}
	return printer{target: path, columns: p.columns, onePDF: true}.print(ctx, office, req, booking, t)
}

// namedPDF is a PDF whose name is already chosen.
type namedPDF struct {
	io.Closer
	path    string
	columns int
}

func reachPDF(path string, columns int) (outlet, error) {
	folder, err := os.Open(filepath.Dir(path))
	return namedPDF{folder, path, columns}, err
}

func (f namedPDF) deliver(_ context.Context, _ string, d Document, t *typeface) (string, error) {
	return f.path, d.savePDF(f.path, f.columns, t)
}
