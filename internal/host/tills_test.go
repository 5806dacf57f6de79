package host

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

func TestACounterGetsTheLowestFreeNumber(t *testing.T) {
	h, err := Open(At(t.TempDir()).Sample(), time.Time{})
	if err == nil {
		defer h.Close()
		err = h.SetUpSample("UTC")
	}
	for _, till := range []domain.TillSetup{{Name: "Till 1", Printer: "/tickets/"}, {Name: "Till 2", SSHKey: "a key"}} {
		if err == nil {
			err = h.Office.Tills.Put(officetest.Manager, till)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	open := func(named, want domain.Till) func() {
		t.Helper()
		got, leave, err := h.OpenTill(named)
		if got != want {
			t.Fatalf("got %s (%v), want %s", got, err, want)
		}
		return leave
	}
	leave := open("", "Till 1")
	leaveNamed := open("Till 3", "Till 3")
	open("till 3", "till 3")
	leaveNamed()
	open("", "Till 4")
	leave()
	open("", "Till 1")
}
