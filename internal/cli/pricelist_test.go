//go:build unix

package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestSetupKeepsAPriceThatAReleasedFolderChanged(t *testing.T) {
	eachRelease(t, func(c *cinema) {
		path := filepath.Join(c.dir, "venue.toml")
		file, err := os.ReadFile(path)
		c.must(err)
		c.ok("price", "set", "child", "40%")
		c.must(os.WriteFile(path, bytes.Replace(file, []byte("[[screens]]"), []byte("[prices]\nregular = 13\npremium = 18\n[[screens]]"), 1), 0o600))
		c.expect(c.ok("setup", "venue.toml"), "changes.#=1")
		c.expect(c.ok("price", "list"), "0.name=premium", "0.price=1950", "1.name=regular", "1.price=1300", "2.name=child", "2.off=40%")
	})
}

func TestAnExportOfAReleasedFolderChangesNothing(t *testing.T) {
	eachRelease(t, func(c *cinema) {
		c.must(os.WriteFile(filepath.Join(c.dir, "now.toml"), []byte(field(c.ok("setup", "--export"), "text")), 0o600))
		c.expect(c.ok("setup", "now.toml"), "changes.#=0")
	})
}
