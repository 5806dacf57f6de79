package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md and the transcripts' expected output")

// TestMain puts this binary on the PATH as boxoffice, so tests run real processes.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"boxoffice": Main}) }

const (
	// noon is in the venue's zone, seven hours before the show "tonight".
	noon = "2026-05-01T11:00:00Z"
	// quickExit keeps the race detector from pausing for a second as each process ends.
	quickExit = "atexit_sleep_ms=0"
)

// A transcript starts with testdata/files in its folder, no venue, and the
// clock stopped at noon. Besides testscript's own commands it has:
//
//	ok ARGS            boxoffice ARGS --json exits 0 with one JSON value
//	has PATH=VALUE...  that value has these, as in tickets.0.seat=A1 or seats.#=2
//	keep NAME PATH     sets a variable from it
//	refused CODE ARGS  exits 1 with that code
//	misused ARGS       exits 2
func TestTranscripts(t *testing.T) { testscript.Run(t, transcripts()) }

func transcripts() testscript.Params {
	return testscript.Params{
		Dir: "testdata/transcripts", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "BOXOFFICE_DATA=data", "BOXOFFICE_NOW="+noon, "USER=owner", "ESC=\x1b", "GORACE="+quickExit)
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/files"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"ok": func(ts *testscript.TestScript, _ bool, args []string) { expectExit(ts, exitDone, args) },
			"refused": func(ts *testscript.TestScript, _ bool, args []string) {
				expectExit(ts, exitRefused, args[1:])
				expectFields(ts, false, []string{"error=" + args[0]})
			},
			"misused": func(ts *testscript.TestScript, _ bool, args []string) {
				expectExit(ts, exitUsage, args)
				expectFields(ts, false, []string{"error=invalid_input"})
			},
			"has": expectFields,
			"keep": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], field(ts.ReadFile("stdout"), args[1]))
			},
		},
	}
}

func expectExit(ts *testscript.TestScript, want int, args []string) {
	if got := exitCode(ts.Exec("boxoffice", slices.Concat(args, []string{"--json"})...)); got != want {
		ts.Fatalf("exit %d, want %d", got, want)
	}
	if !json.Valid([]byte(ts.ReadFile("stdout"))) {
		ts.Fatalf("standard output is not one JSON value")
	}
}

func expectFields(ts *testscript.TestScript, _ bool, pairs []string) {
	for _, pair := range pairs {
		path, want, _ := strings.Cut(pair, "=")
		if got := field(ts.ReadFile("stdout"), path); got != want {
			ts.Fatalf("%s is %s, want %s", path, got, want)
		}
	}
}

func exitCode(err error) int {
	if exited, ok := errors.AsType[*exec.ExitError](err); ok {
		return exited.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// field is the text of a part of a JSON value. # is a list's length.
func field(text, path string) string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return err.Error()
	}
	for step := range strings.SplitSeq(path, ".") {
		switch inside := value.(type) {
		case map[string]any:
			value = inside[step]
		case []any:
			if value = nil; step == "#" {
				value = len(inside)
			} else if i, err := strconv.Atoi(step); err == nil && i < len(inside) {
				value = inside[i]
			}
		default:
			value = nil
		}
	}
	return fmt.Sprint(value)
}
