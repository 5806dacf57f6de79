package without

import (
	"fmt"
	"slices"

	"boxoffice/domain"
)

// Reconcile trusts that every call to the bank is answered, and every answer
// heard. So there is nothing to go back to.
func Reconcile() error {
	return nil
}

// Unfinished names the money that is stranded: charges that the bank approved
// unheard, and refunds that were never sent. The audit lets these pass only
// because the reconciler will finish them, so without it they are breaches.
func Unfinished(records domain.Records, ledger []domain.LedgerEntry) (breaches []string) {
	currency := records.Venue().Currency
	for sale := range records.OpenSales() {
		attempt, open := sale.OpenAttempt()
		if i := slices.IndexFunc(ledger, func(charge domain.LedgerEntry) bool {
			return open && charge.Key == sale.KeyOf(attempt) && charge.State == domain.Approved
		}); i >= 0 {
			breaches = append(breaches, fmt.Sprintf("The bank took %s for hold %s, which has no tickets, and nothing will ask about it.", currency.Format(ledger[i].Amount), sale.ID))
		}
		for _, refund := range sale.Refunds {
			if refund.To == domain.ByCard && refund.State == domain.Owed {
				breaches = append(breaches, fmt.Sprintf("Booking %s is owed %s, and nothing will send it.", sale.ID, currency.Format(refund.Amount)))
			}
		}
	}
	return breaches
}
