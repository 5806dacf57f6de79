// Package domain is the box office's records, its errors, and the ports through
// which it is handed a store, a clock and a bank.
//
// The rules that change the records are in the packages below it, each of which
// imports only those before it:
//
//	showseats      who has a seat: start here
//	internal/step  one change, as a transaction
//	waitingroom    online buyers taking turns
//	baskets        what a customer asks for, as seats and prices
//	selling        holds, payments, refunds and exchanges
//	programme      shows and the venue; beside it, drawer, search, staff, admission and history
//	office         all of them, wired together
//
// The packages bill, phrase, goods, pricelist, exchanges, disclosure,
// restoration, zones, nonces, report and audit only read the records.
package domain
