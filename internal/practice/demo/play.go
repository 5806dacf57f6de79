package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"strings"
	"time"

	"boxoffice/internal/practice/picture"
	"boxoffice/internal/practice/script"
	"boxoffice/tui/theme"
)

// Play runs a script with no terminal. Its snaps show the demo's screen once it has named a panel.
func Play(ctx context.Context, s *script.Script, options script.Options) error {
	options.Stage = snapshot
	return script.Run(ctx, s, options)
}

// Draw plays a script in colour, and returns its last screen as an SVG image.
func Draw(ctx context.Context, s *script.Script) (string, error) {
	player, err := script.Start(s, script.Options{Theme: theme.Colourful(), Stage: snapshot})
	if err != nil {
		return "", err
	}
	err = player.PlayAll(ctx)
	return picture.SVG(player.Screen(), s.Title), errors.Join(err, player.Close())
}

func snapshot(player *script.Player) string {
	d := &Demo{stage: newStage(player, append(make([]time.Duration, player.Act), player.Now().Sub(player.Start))), lesson: &lesson{}}
	d.look()
	return d.draw(player.Size, caption{title: player.Script.Title, text: player.Narration, asking: player.Asking}, d.keys())
}

//go:embed handout.css
var handoutStyle string

// Handout is a lesson as one HTML file to print: each page's picture beside its narration.
func Handout(ctx context.Context, s *script.Script) (_ string, err error) {
	l, err := rehearse(ctx, s)
	if err != nil {
		return "", err
	}
	if l.failure != nil {
		return "", l.failure
	}
	d := &Demo{config: Config{Theme: theme.Colourful()}}
	if err := d.replay(l, -1); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, d.player.Close()) }()
	var out strings.Builder
	fmt.Fprintf(&out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>%[1]s</title>\n<style>\n%[2]s</style>\n<h1>%[1]s</h1>\n",
		html.EscapeString(s.Title), handoutStyle)
	for !d.atEnd() {
		if err := errors.Join(d.forward(), d.finishPage(), ctx.Err()); err != nil {
			return "", err
		}
		out.WriteString(d.handoutPage())
	}
	return out.String() + "</html>\n", nil
}

// handoutPage leaves the narration and the keys out of the picture, and a question room for an answer.
func (d *Demo) handoutPage() string {
	p := d.player
	d.size = p.Size
	d.redraw()
	lines := strings.Split(d.frame, "\n")
	if !cramped(d.size) {
		lines = lines[:len(lines)-len(d.captionView(d.caption(), d.size.Width, d.size.Height/3))-1]
	}
	class, number := "say", fmt.Sprint(d.page+1)
	if p.Asking {
		class, number = "ask", number+". Question"
	}
	return fmt.Sprintf("<section class=%q>\n%s<div><h2>%s</h2><p>%s</p></div>\n</section>\n",
		class, picture.OnPaper(strings.Join(lines, "\n"), fmt.Sprint("Page ", d.page+1)), number, html.EscapeString(p.Narration))
}
