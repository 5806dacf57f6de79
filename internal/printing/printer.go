package printing

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"boxoffice/domain"
)

// printer is a till's printer setting, taken apart.
type printer struct {
	target  string
	address string // of a network printer
	columns int
	font    string
	face    *typeface
	onePDF  bool // target is the file itself
}

const (
	defaultPort = "9100"
	maxFont     = 64 << 20
)

// Check says what is wrong with a till's printer setting, without printing.
// A setting is tcp://host[:port] or the whole path of a device or file, for
// ESC/POS, or the whole path of a folder, for PDFs. Options may follow, as in
// "/dev/usb/lp0?columns=32&font=/fonts/kanji.ttf".
func Check(setting string) error {
	_, err := prepare(setting)
	return err
}

func prepare(setting string) (printer, error) {
	p, err := parsePrinter(setting)
	if err == nil {
		err = p.checkFile()
	}
	if err != nil {
		return p, err
	}
	p.face, err = p.typeface()
	return p, err
}

func invalid(format string, args ...any) error {
	return domain.Refuse(domain.ErrInvalidInput, format, args...)
}

func parsePrinter(setting string) (p printer, err error) {
	target, options, _ := strings.Cut(strings.TrimSpace(setting), "?")
	p = printer{target: target, columns: defaultColumns}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == '&' }) {
		switch name, value, _ := strings.Cut(option, "="); name {
		case "columns":
			p.columns, _ = strconv.Atoi(value)
			if p.columns < fewestColumns || p.columns > mostColumns {
				return p, invalid("A printer has from %d to %d columns: 42 or 48 on 80 mm paper, 32 on 58 mm.", fewestColumns, mostColumns)
			}
		case "font":
			p.font = value
			if !filepath.IsAbs(value) {
				return p, invalid("Give the whole path of the font %q.", value)
			}
		default:
			return p, invalid("A printer has no option %q. It takes columns and font, as in ?columns=32.", name)
		}
	}
	if strings.Contains(target, "://") {
		p.address, err = networkAddress(target)
	} else if !filepath.IsAbs(target) && !strings.HasPrefix(target, `\\.\`) {
		err = invalid("%q is not a printer. Give tcp://host:9100, or the whole path of a device, a file or a folder.", target)
	}
	return p, err
}

func networkAddress(target string) (string, error) {
	if u, err := url.Parse(target); err == nil && u.Scheme == "tcp" && u.Hostname() != "" && strings.Trim(u.Path, "/") == "" {
		port := cmp.Or(u.Port(), defaultPort)
		if n, err := strconv.ParseUint(port, 10, 16); err == nil && n > 0 {
			return net.JoinHostPort(u.Hostname(), port), nil
		}
	}
	return "", invalid("%q is not a network printer. Write it like tcp://192.168.1.50:9100.", target)
}

// isFolder also accepts one that is still to be made, if it ends in a slash.
func (p printer) isFolder() bool {
	if p.address != "" {
		return false
	}
	info, err := os.Stat(p.target)
	return err == nil && info.IsDir() || os.IsPathSeparator(p.target[len(p.target)-1])
}

// checkFile protects a file that is something else, since tickets are added to its end.
func (p printer) checkFile() error {
	if info, err := os.Stat(p.target); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !startsWith(p.target, initialise) {
		return invalid("%q already holds something other than tickets. Name a new file, a device or a folder.", p.target)
	}
	return nil
}

func startsWith(path, signature string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, len(signature))
	_, err = file.Read(start)
	return err == nil && string(start) == signature
}

func (p printer) typeface() (*typeface, error) {
	if p.font == "" {
		return newTypeface(nil)
	}
	if info, err := os.Stat(p.font); err != nil || !info.Mode().IsRegular() || info.Size() > maxFont {
		return nil, invalid("The font %q is missing, or is not a file of at most %d MiB.", p.font, maxFont>>20)
	}
	data, err := os.ReadFile(p.font)
	if err != nil {
		return nil, invalid("The font %q cannot be read: %s.", p.font, cause(err))
	}
	return newTypeface(data)
}
