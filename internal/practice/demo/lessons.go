package demo

import (
	"embed"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/practice/script"
)

//go:embed lessons
var lessonFiles embed.FS

// Lessons names the lessons that are built in, those with a digit in the menu first.
var Lessons = []string{"expiry", "slow-bank", "decline", "double-pay", "race", "lost-reply", "crash", "refund", "waitlist",
	"per-show", "price", "retry", "timeout", "waiting-room"}

// Sandbox is the script that sets the scene for playing by hand.
const Sandbox = "sandbox"

// Load finds a built-in lesson by its name, or else reads the script at that path.
func Load(name string, open script.Opener) (*script.Script, error) {
	if builtIn := strings.ToLower(name); builtIn == Sandbox || slices.Contains(Lessons, builtIn) {
		return loadBuiltIn(builtIn)
	}
	if filepath.Ext(name) == "" && filepath.Base(name) == name {
		file, err := open(name)
		if err != nil {
			return nil, domain.Refuse(domain.ErrNotFound, "There is no lesson or file called %s. The lessons are %s.", input.Quote(name), strings.Join(Lessons, ", "))
		}
		defer file.Close()
	}
	return script.Load(name, open)
}

func loadBuiltIn(name string) (*script.Script, error) {
	return script.Load(name, func(file string) (io.ReadCloser, error) {
		if file == name {
			file += ".script"
		}
		return lessonFiles.Open("lessons/" + file)
	})
}
