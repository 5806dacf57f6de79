package demo

import (
	"context"
	"errors"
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
