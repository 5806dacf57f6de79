package host

import (
	"os"

	"boxoffice/domain"
	"boxoffice/internal/practice/sample"
)

// SetUpSample sets the sample cinema up if it is new, in the zone that the TZ
// variable or the machine gives, and fills its coming week. It leaves any other
// folder alone.
func (h *Host) SetUpSample(tz string) error {
	if h.Folder.IsSample() && h.Office.Venue() == nil {
		venue := sample.Venue(sample.MachineZone(tz, os.Readlink))
		if _, err := h.Office.Setup.Apply(domain.Request{Who: domain.FolderOwner("")}, venue); err != nil {
			return err
		}
	}
	return h.restock()
}

func (h *Host) restock() error {
	if !h.Folder.IsSample() {
		return nil
	}
	return sample.Stock(h.Office)
}
