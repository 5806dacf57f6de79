package printing

import (
	"bytes"
	"context"
	"io"
	"net"
	"testing"
	"time"

	"github.com/creack/pty"
)

// send delivers a long document as Print does, and returns the bytes that it is made of.
func send(ctx context.Context, t *testing.T, setting string) (sent []byte, err error) {
	_, _, document := mixedSale(t, "Сталкер") // which goes as pictures
	p, err := prepare(setting)
	if err != nil {
		t.Fatal(err)
	}
	out := must(p.open(t.Context()))
	defer out.Close()
	_, err = out.deliver(ctx, "", document)
	return must(document.escpos(p.columns, p.face)), err
}

// networkPrinter gives its one connection to a model of a printer, and reports what that received.
func networkPrinter(t *testing.T, model func(net.Conn) []byte) (setting string, received <-chan []byte) {
	listener, result := must(net.Listen("tcp", "127.0.0.1:0")), make(chan []byte, 1)
	go func() {
		defer listener.Close()
		connection := must(listener.Accept())
		defer connection.Close()
		result <- model(connection)
	}()
	t.Cleanup(func() { _ = listener.Close() })
	return "tcp://" + listener.Addr().String(), result
}

var status = []byte{0x14, 0x00, 0x00, 0x0F}

func TestASlowPrinterThatSendsItsStatusGetsEveryByte(t *testing.T) {
	setting, received := networkPrinter(t, func(connection net.Conn) []byte {
		var got bytes.Buffer
		for {
			time.Sleep(5 * time.Millisecond) // the paper moves
			if _, err := connection.Write(status); err != nil {
				return got.Bytes()
			}
			if _, err := io.CopyN(&got, connection, 512); err != nil {
				return got.Bytes()
			}
		}
	})
	sent, err := send(t.Context(), t, setting)
	if got := <-received; err != nil || !bytes.Equal(got, sent) {
		t.Errorf("%d of %d bytes arrived, and the clerk heard %v", len(got), len(sent), err)
	}
}

func TestTheClerkIsToldOfAPrinterThatHangsUpPartWay(t *testing.T) {
	setting, _ := networkPrinter(t, func(connection net.Conn) []byte { return must(io.ReadAll(io.LimitReader(connection, 100))) })
	if _, err := send(t.Context(), t, setting); err == nil {
		t.Error("a hundred bytes passed for a whole print")
	}
}

func TestAPrinterThatNeverHangsUpHasFinishedOnlyIfItIsSilent(t *testing.T) {
	for _, says := range [][]byte{nil, status} {
		setting, _ := networkPrinter(t, func(connection net.Conn) []byte {
			_, _ = connection.Write(says)
			<-t.Context().Done()
			return nil
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := send(ctx, t, setting); (err == nil) != (says == nil) {
			t.Errorf("after the status %q: %v", says, err)
		}
	}
}

func TestASerialPrinterGetsTheBytesAsWritten(t *testing.T) {
	printer, port, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	defer printer.Close()
	received := make(chan []byte)
	go func() {
		first := must(io.ReadAll(io.LimitReader(printer, 1)))
		_, _ = printer.Write(append(status, 0x03)) // which a terminal would echo, or take for ctrl+c
		rest, _ := io.ReadAll(printer)             // it ends in an error when the port closes
		received <- append(first, rest...)
	}()
	sent, err := send(t.Context(), t, port.Name())
	_ = port.Close()
	if got := <-received; err != nil || !bytes.Equal(got, sent) {
		t.Errorf("%d bytes arrived for the %d sent, and the clerk heard %v", len(got), len(sent), err)
	}
}
