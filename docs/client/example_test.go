package client_test

import (
	"context"
	"fmt"
	"log"

	"boxoffice/docs/client"
)

// A sale of two seats, while the first of two servers is down.
func Example() {
	token, down, up, stop := twoServers()
	defer stop()

	api, err := client.New(token, down, up)
	if err != nil {
		log.Panic(err)
	}
	ctx := context.Background()
	hold, err := api.Hold(ctx, client.NewKey(), client.Want{Show: "eve", Seats: []string{"A1", "A2"}})
	if err != nil {
		log.Panic(err)
	}

	// A second card is a second intent, so it has a key of its own.
	_, err = api.Confirm(ctx, client.NewKey(), hold.ID, client.Payment{Quote: hold.Quote, Card: "decline"})
	fmt.Println(client.CodeOf(err))
	booking, err := api.Confirm(ctx, client.NewKey(), hold.ID, client.Payment{Quote: hold.Quote, Card: "ok"})
	fmt.Println(booking.Status, booking.Seats, err)
	// Output:
	// payment_declined
	// sold [A1 A2] <nil>
}
