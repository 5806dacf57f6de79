package input

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"boxoffice/domain"
)

// firstSheet writes a table's likeliest reading as "1:a|b 2:c".
func firstSheet(r io.Reader) (string, error) {
	table, err := OpenTable("file", r, UTF8)
	if err != nil {
		return "", err
	}
	defer table.Close()
	var rows []string
	for _, sheet := range table.Sheets[:min(1, len(table.Sheets))] {
		for row, err := range sheet.Rows {
			if err != nil {
				return "", err
			}
			rows = append(rows, fmt.Sprintf("%d:%.40s", row.Number, strings.Join(row.Cells[:min(9, len(row.Cells))], "|")))
		}
	}
	return strings.Join(rows, " "), nil
}

func TestRowsAreNumberedAsInASpreadsheet(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n\n,,\nc,d,,\n":                     "1:a|b 4:c|d",
		"\ufeffa;b\r\nc,d;e\r\n":                 "1:a|b 2:c,d|e",
		"a\t\tb\rc\t\td":                         "1:a||b 2:c||d",
		"sep=;\na,b,c;d\n":                       "2:a,b,c|d",
		"\"a\nb\",c\nd,e":                        "1:a\nb|c 2:d|e",
		"a 12\" disc, \"b, c\" ,d\n\"e\"  \nf,g": "1:a 12\" disc|b, c|d 2:e 3:f|g",
		"\xff\xfea\x00,\x00\xe9\x00\r\x00\n\x00": "1:a|é",
	} {
		if got, err := firstSheet(strings.NewReader(text)); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

var emptyWorkbook = sync.OnceValues(func() (*bytes.Buffer, error) { return excelize.NewFile().WriteToBuffer() })

// workbookWith is an empty workbook with one part replaced.
func workbookWith(t testing.TB, part, content string) []byte {
	t.Helper()
	empty, _ := emptyWorkbook()
	source, _ := zip.NewReader(bytes.NewReader(empty.Bytes()), int64(empty.Len()))
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range source.File {
		if file.Name != part {
			_ = archive.Copy(file)
		}
	}
	w, _ := archive.CreateHeader(&zip.FileHeader{Name: part, Method: zip.Store})
	_, _ = io.WriteString(w, content)
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func sheetOf(t testing.TB, rows string) []byte {
	t.Helper()
	return workbookWith(t, "xl/worksheets/sheet1.xml", "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func TestASparseSheetIsRead(t *testing.T) {
	book := sheetOf(t, `<row r="2"><c r="B2"><v>1</v></c></row><row r="1048576"><c r="A1048576"><v>2</v></c></row>`)
	if got, err := firstSheet(bytes.NewReader(book)); err != nil || got != "2:|1 1048576:2" {
		t.Errorf("got %q, %v", got, err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestUnreadableFilesAreRefusedWithTheCause(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: maxUnpacked + 1})
	_ = archive.Close()
	for _, c := range []struct {
		file io.Reader
		want string
	}{
		{endless{}, "32 MiB"},
		{strings.NewReader("Am\xe9lie,b"), "Save it as UTF-8"},
		{strings.NewReader("\ufeffAm\xe9lie,b"), "Save it as UTF-8"},
		{strings.NewReader("a,b\nc,\"d\ne,f\n"), "Row 2 has a quote mark"},
		{strings.NewReader("a,b\n" + strings.Repeat(",", 2*maxRow)), "Row 2 is over"},
		{strings.NewReader("\xD0\xCF\x11\xE0 and so on"), "old .xls"},
		{bytes.NewReader(sheetOf(t, "")[:500]), "not a readable .xlsx"},
		{bytes.NewReader(sheetOf(t, strings.Repeat("<row></row>", maxTags/2+1))), "millions of rows"},
		{&bomb, "256 MiB"},
		{bytes.NewReader(sheetOf(t, "<row>"+strings.Repeat("<c/>", maxPiece/4)+"</row>")), "over 8 MiB"},
		{bytes.NewReader(workbookWith(t, "xl/styles.xml", strings.Repeat(" ", maxPiece+1))), "over 8 MiB"},
		{bytes.NewReader(sheetOf(t, strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 2000))), "million cells"},
	} {
		if _, err := firstSheet(c.file); !errors.Is(err, domain.ErrInvalidInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want a refusal that says %q", err, c.want)
		}
	}
}

func TestProblemsAreListedInOrderUpToACap(t *testing.T) {
	var problems Problems
	for line := maxListed + 2; line > 0; line-- {
		problems.Add(line, fmt.Sprint("row ", line), errors.New("it is \x1bwrong"))
	}
	lines := strings.Split(problems.Err("file").Error(), "\n")
	if len(lines) != maxListed+2 || lines[1] != "  row 3: It is wrong." || lines[maxListed+1] != "  and 2 more." {
		t.Errorf("got %q", lines)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row r="1"><c r="A1" t="inlineStr"><is><t>a</t></is></c><c t="s"><v>0</v></c><c t="d" s="1"><v>2026-05-02T19:00:00Z</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		if _, err := firstSheet(bytes.NewReader(sheetOf(t, rows))); err != nil && !errors.Is(err, domain.ErrInvalidInput) {
			t.Errorf("%v is not a refusal", err)
		}
	})
}
