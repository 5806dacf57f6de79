package input

import (
	"bytes"
	"strings"
	"testing"
)

func TestADamagedSheetIsNeverHalfRead(t *testing.T) {
	const first = `<row r="1"><c r="A1"><v>1</v></c></row>`
	for fault, rows := range map[string]string{
		"a bare ampersand":         `<row r="2"><c t="inlineStr"><is><t>Tom & Jerry</t></is></c></row>`,
		"a tag left open":          `<row r="2"><c><v>2</c></row>`,
		"a string that is missing": `<row r="2"><c t="s"><v>7</v></c></row>`,
		"a style that is no index": `<row r="2"><c s="x"><v>2</v></c></row>`,
		"rows out of order":        `<row r="3"><c><v>3</v></c></row><row r="2"><c><v>2</v></c></row>`,
		"cells out of order":       `<row r="2"><c r="B2"><v>2</v></c><c r="A2"><v>1</v></c></row>`,
	} {
		if got, err := firstSheet(bytes.NewReader(sheetOf(t, first+rows))); err == nil || !strings.Contains(err.Error(), `Sheet "Sheet1" is damaged`) {
			t.Errorf("%s: got %q, %v", fault, got, err)
		}
	}
	cut := workbookWith(t, "xl/worksheets/sheet1.xml", "<worksheet><sheetData>"+first)
	if got, err := firstSheet(bytes.NewReader(cut)); err == nil {
		t.Errorf("a sheet that is cut short gave %q", got)
	}
}

func TestAMergedCellCountsForEveryRowThatItCovers(t *testing.T) {
	book := workbookWith(t, "xl/worksheets/sheet1.xml", `<worksheet><sheetData>
		<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>7</v></c></row><row r="2"><c r="A2"><v>2</v></c></row>
		<row r="4"><c r="A4"><v>4</v></c></row><row r="5"><c r="A5"><v>5</v></c></row>
		</sheetData><mergeCells><mergeCell ref="B1:C4"/></mergeCells></worksheet>`)
	if got, err := firstSheet(bytes.NewReader(book)); err != nil || got != "1:1|7 2:2|7 4:4|7 5:5" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFileOfAnotherKindIsCalledWhatItIs(t *testing.T) {
	for file, want := range map[string]string{
		"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n":      "a calendar",
		`{"sessions": [{"title": "Moons"}]}`:      "JSON",
		"\ufeff[\n  {\"title\": \"Moons\"}\n]":    "JSON",
		"<!DOCTYPE html><table></table>":          "a web page or XML",
		"<?xml version=\"1.0\"?>\n<Workbook/>":    "a web page or XML",
		"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n ": "a PDF",
	} {
		_, err := firstSheet(strings.NewReader(file))
		if err == nil || !strings.Contains(err.Error(), "It is "+want) || !strings.Contains(err.Error(), "CSV, TSV or xlsx") {
			t.Errorf("%q: got %v, want it called %s", file, err, want)
		}
	}
	if got, err := firstSheet(strings.NewReader("[Draft] May,{new}")); err != nil || got != "1:[Draft] May|{new}" {
		t.Errorf("a title in brackets gave %q, %v", got, err)
	}
}

func TestASheetWithTooManyRowsIsRefusedBeforeItsEnd(t *testing.T) {
	rows := strings.Repeat("<row><c><v>1</v></c></row>", maxFilledRows+1) + "<never read"
	if _, err := firstSheet(bytes.NewReader(sheetOf(t, rows))); err == nil || !strings.Contains(err.Error(), "more than 200000 rows") {
		t.Errorf("got %v", err)
	}
}
