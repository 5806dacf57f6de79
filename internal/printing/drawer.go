package printing

import (
	"context"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/office"
)

// drawerPatience is short, since the sale's tickets wait behind the pulse.
const drawerPatience = 2 * time.Second

// OpenDrawer opens the cash drawer that is plugged into a till's receipt
// printer. At a till with no such printer it does nothing.
func OpenDrawer(ctx context.Context, office *office.Office, till domain.Till) error {
	setting := office.Tills.Get(till).Printer
	if setting == "" {
		return nil
	}
	p, err := parsePrinter(setting)
	if err != nil || p.isFolder() {
		return err
	}
	if err = p.checkFile(); err == nil {
		err = p.pulse(ctx)
	}
	if err != nil {
		return domain.Refuse(ErrPrinter, "The drawer at %s did not open: %s. Use its key, and check the printer.", p.target, cause(err))
	}
	return nil
}

func (p printer) pulse(ctx context.Context) error {
	out, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = out.Close() }()
	ctx, cancel := context.WithTimeout(ctx, drawerPatience)
	defer cancel()
	if receipts, ok := out.outlet.(stream); ok {
		return receipts.send(ctx, []byte(initialise+drawerPulse))
	}
	return nil
}
