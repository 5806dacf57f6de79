package input

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"iter"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A small workbook can unpack to something vast, so each way that it can grow has a limit.
const (
	maxUnpacked = 256 << 20
	// maxPiece bounds what excelize holds at once: a row, a string, or a part such as the styles.
	maxPiece = 8 << 20
	// maxTags bounds the tags that open and close a part's rows or strings.
	maxTags = 4_000_000
	// maxCells counts empty cells too, since a value in a far column makes a row that long.
	maxCells = 20_000_000
	// Sheets larger than inMemory are unpacked to a temporary file.
	inMemory = 4 << 20
)

const damaged = "It is not a readable .xlsx workbook. Open it in a spreadsheet and save it as .xlsx or CSV."

func openWorkbook(name string, data []byte) (*Table, error) {
	if err := checkArchive(name, data); err != nil {
		return nil, err
	}
	// Raw values keep a date as a number, whose day and month cannot be confused.
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: inMemory})
	table := &Table{Workbook: true, Epoch: epoch1900, book: book}
	if err != nil || book.SheetCount == 0 {
		table.Close()
		return nil, Refuse(name, damaged)
	}
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil && *props.Date1904 {
		table.Epoch = epoch1904
	}
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); visible {
			table.Sheets = append(table.Sheets, Sheet{Name: sheet, Rows: workbookRows(name, book, sheet)})
		}
	}
	return table, nil
}

// checkArchive goes by the declared sizes, which archive/zip holds each part to.
func checkArchive(name string, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Refuse(name, damaged)
	}
	var total uint64
	for _, part := range archive.File {
		total += min(part.UncompressedSize64, maxUnpacked+1)
		if total > maxUnpacked {
			return Refuse(name, "It unpacks to more than the limit of %d MiB. Split it into smaller files.", maxUnpacked>>20)
		}
	}
	for _, part := range archive.File {
		if err := checkPart(part); errors.Is(err, bufio.ErrTooLong) {
			return Refuse(name, "It has millions of rows or strings, or a row or other part of over %d MiB. Save the sheet as CSV.", maxPiece>>20)
		} else if err != nil {
			return Refuse(name, damaged)
		}
	}
	return nil
}

func checkPart(part *zip.File) error {
	var end []byte
	switch name := strings.ToLower(part.Name); {
	case part.UncompressedSize64 <= maxPiece:
		return nil
	case strings.HasPrefix(name, "xl/worksheets/sheet"):
		end = []byte("row>")
	case name == "xl/sharedstrings.xml":
		end = []byte("si>")
	case path.Dir(name) == "xl/media" && part.UncompressedSize64 <= MaxFile:
		return nil
	default:
		return bufio.ErrTooLong
	}
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	pieces := bufio.NewScanner(r)
	pieces.Buffer(make([]byte, 64<<10), maxPiece)
	tags := 0
	pieces.Split(func(data []byte, _ bool) (int, []byte, error) {
		tags += bytes.Count(data, end)
		if tags > maxTags {
			return 0, nil, bufio.ErrTooLong
		}
		if at := bytes.LastIndex(data, end); at >= 0 {
			return at + len(end), nil, nil
		}
		return 0, nil, nil
	})
	pieces.Scan() // yields nothing: it runs to the end, or to a piece that is too long
	return pieces.Err()
}

func workbookRows(name string, book *excelize.File, sheet string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(Row{}, Refuse(name, damaged))
			return
		}
		defer func() { _ = rows.Close() }()
		for number, seen := 1, 0; err == nil && rows.Next(); number++ {
			var cells []string
			cells, err = rows.Columns()
			seen += len(cells) + 1
			if seen > maxCells {
				yield(Row{}, Refuse(name, "By row %d it spans over %d million cells. Delete the columns that are not needed.", number, maxCells/1_000_000))
				return
			}
			cells = trim(cells)
			if err == nil && len(cells) > 0 && !yield(Row{number, cells}, nil) {
				return
			}
		}
		if err != nil || rows.Error() != nil {
			yield(Row{}, Refuse(name, damaged))
		}
	}
}
