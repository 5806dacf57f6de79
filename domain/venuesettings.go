package domain

import (
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
)

// VenueSettings is the part of a venue that both its file and a manager can
// change: all but its screens, currency and gateway.
type VenueSettings struct {
	Name, Zone         string
	Address, TaxNumber string
	Tax                money.Percent
	Rules              Rules
	Tariff             pricing.Tariff
	Items              []Item
	Coupons            []Coupon
}

// Filed is what the venue file said when it was last loaded. The next one
// changes only the values in which it differs from this.
type Filed struct {
	VenueSettings
	// Assumed says that no file was recorded, so these are only the settings
	// as they were first found.
	Assumed bool
}

// Settings is the venue's settings as they stand.
func (v *Venue) Settings() VenueSettings {
	return VenueSettings{
		Name: v.Name, Zone: v.Zone.String(), Address: v.Address, TaxNumber: v.TaxNumber,
		Tax: v.Tax, Rules: v.Rules, Tariff: v.Tariff, Items: v.Items, Coupons: v.Coupons,
	}
}
