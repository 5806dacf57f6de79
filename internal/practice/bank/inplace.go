package bank

// InPlace fails if the ledger's file has been moved, replaced or deleted since Open.
func (b *Bank) InPlace() error { return b.file.InPlace() }
