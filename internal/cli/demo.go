package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/clock"
	"boxoffice/internal/practice/demo"
	"boxoffice/internal/practice/script"
	"boxoffice/tui/theme"
)

func demoCommand() command {
	return command{
		use: "demo [LESSON]", short: "Watch holds, pins and expiry happen in a throw-away cinema", place: alone, lasts: true,
		long: "LESSON is the path of a script, or one of " + strings.Join(demo.Lessons, ", ") + ". " +
			"With none you have two tills, a bank and a clock to play with. Your own data is never touched.",
		example: "boxoffice demo\nboxoffice demo slow-bank\nboxoffice demo my.script",
		run: func(c *call, args []string) error {
			name := demo.Sandbox
			if len(args) > 0 {
				name = args[0]
			}
			lesson, err := demo.Load(name, c.Files.Open)
			if err != nil {
				return err
			}
			return c.withScreen(c.present(lesson, false))
		},
	}
}

// played is what a script printed.
type played struct {
	Output string `json:"output"`
}

func playCommand() command {
	var watch bool
	var svg string
	return command{
		use: "play SCRIPT", short: "Run a script in a throw-away cinema", place: alone, answer: played{},
		long:    "It prints the script's narration and snaps, the same every time, and needs no terminal. SCRIPT may also be a lesson's name.",
		example: "boxoffice play my.script\nboxoffice play slow-bank --watch\nboxoffice play my.script --svg my.svg",
		flags: func(f *pflag.FlagSet) {
			f.BoolVar(&watch, "watch", false, "play it on the screen, at a pace that can be followed")
			f.StringVar(&svg, "svg", "", "draw its last screen in this `file`, in colour")
		},
		run: func(c *call, args []string) error {
			drawing := c.given.Changed("svg")
			switch {
			case drawing && watch:
				return usage("--watch and --svg do not go together.")
			case drawing && !strings.HasSuffix(strings.ToLower(svg), ".svg"): // or a slip would overwrite the script
				return usage("--svg needs a file name that ends in .svg.")
			}
			loaded, err := demo.Load(args[0], c.Files.Open)
			switch {
			case err != nil:
				return err
			case watch:
				return c.withScreen(c.present(loaded, true))
			case drawing:
				return c.withScreen(c.draw(loaded, svg))
			}
			return c.withScreen(c.play(loaded))
		},
	}
}

func (c *call) present(lesson *script.Script, watch bool) error {
	if c.Terminal == nil {
		return domain.Refuse(domain.ErrInvalidInput, "This needs a terminal to be shown on. With none, \"boxoffice play %s\" prints the script's narration and snaps.", lesson.Name)
	}
	return demo.Run(c.ctx, demo.Config{Script: lesson, Watch: watch, Theme: theme.FromEnv(c.Terminal.Env), Clock: clock.System{}}, *c.Terminal)
}

func (c *call) play(loaded *script.Script) error {
	if !c.flags.json {
		return demo.Play(c.ctx, loaded, script.Options{Out: c.Out})
	}
	var out strings.Builder
	if err := demo.Play(c.ctx, loaded, script.Options{Out: &out}); err != nil {
		return err
	}
	return c.reply(played{out.String()}, nil)
}

func (c *call) draw(loaded *script.Script, name string) error {
	path, err := c.path(name)
	if err != nil {
		return err
	}
	svg, err := demo.Draw(c.ctx, loaded)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, []byte(svg), 0o644); err != nil {
		return domain.Refuse(domain.ErrFailed, "The picture could not be saved (%v). Name a file in a folder that you can write to.", err)
	}
	done := fmt.Sprintf("Drew the last screen in %s.", name)
	return c.say(played{done}, "%s", done)
}

// withScreen prints a failed step's screen as it is, where a refusal would have its spaces tidied.
func (c *call) withScreen(err error) error {
	failure, failed := errors.AsType[*script.Failure](err)
	if !failed || failure.Screen == "" {
		return err
	}
	c.refuse(&script.Failure{Script: failure.Script, Line: failure.Line, Err: failure.Err})
	_, _ = fmt.Fprintf(c.Err, "\n%s\n", failure.Screen)
	return exit(exitRefused)
}
