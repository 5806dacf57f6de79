package domain

import _ "embed" // for SaleSource

// SaleSource is the text of sale.go, for the demo's code panel.
//
//go:embed sale.go
var SaleSource string
