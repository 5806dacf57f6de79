package picture

import (
	"encoding/xml"
	"slices"
	"testing"
)

func TestTextStaysTextInItsColumnAndColour(t *testing.T) {
	type element struct {
		X     int    `xml:"x,attr"`
		Width int    `xml:"width,attr"`
		Fill  string `xml:"fill,attr"`
		Text  string `xml:",chardata"`
	}
	var svg struct {
		Title      string    `xml:"title"`
		Words      []element `xml:"g>text"`
		Rectangles []element `xml:"g>rect"`
	}
	if err := xml.Unmarshal([]byte(SVG("映画 \x1b[38;5;196;48;5;21m<b>&\x1b[0m\n ███", "</title>")), &svg); err != nil {
		t.Fatal(err)
	}
	words := []element{{margin, 0, dark.ink, "映画"}, {margin + 5*cellWidth, 0, "#ff0000", "<b>&"}}
	rectangles := []element{{margin + 5*cellWidth, 4 * cellWidth, "#0000ff", ""}, {margin + cellWidth, 3 * cellWidth, dark.ink, ""}}
	if svg.Title != "</title>" || !slices.Equal(svg.Words, words) || !slices.Equal(svg.Rectangles, rectangles) {
		t.Fatalf("%+v", svg)
	}
}
