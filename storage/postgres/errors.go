package postgres

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"boxoffice/domain"
)

// PostgreSQL's codes for the errors that get words of their own.
const (
	wrongPassword     = "28P01"
	noSuchDatabase    = "3D000"
	noSuchTable       = "42P01"
	readOnlyServer    = "25006"
	stalledTooLong    = "25P03"
	lockTimedOut      = "55P03"
	seatRefused       = "23P01" // raised by claim_seats
	shuttingDownClass = "57P"
)

func stateOf(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

func neverConnected(err error) bool {
	_, is := errors.AsType[*pgconn.ConnectError](err)
	return is
}

func timedOut(err error) bool { return pgconn.Timeout(err) || errors.Is(err, context.DeadlineExceeded) }

// lostConnection reports whether a connection that once worked has ended.
func lostConnection(err error) bool {
	if err == nil || neverConnected(err) || timedOut(err) {
		return false
	}
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed) ||
		strings.HasPrefix(stateOf(err), shuttingDownClass) || stateOf(err) == stalledTooLong
}

// Explain makes a refusal of a database's error, unless it is nil or one
// already. No password is in it.
func (db *DB) Explain(err error) error {
	if err == nil || errors.Is(err, domain.ErrTryAgain) || domain.CodeOf(err) != domain.ErrFailed {
		return err
	}
	switch state := stateOf(err); {
	case state == wrongPassword:
		return domain.Refuse(domain.ErrStorage, "The database %s refused the user name or password. Correct it in the address, PGPASSWORD or the password file.", db)
	case state == noSuchDatabase:
		return domain.Refuse(domain.ErrStorage, "There is no database %s. Check its name, or make it with createdb.", db)
	case state == noSuchTable:
		return domain.Refuse(domain.ErrNoVenue, `No venue is set up in the database %s. Run "boxoffice setup VENUE.toml" first.`, db)
	case state == readOnlyServer:
		return db.readOnly()
	case state == seatRefused:
		return domain.Refuse(domain.ErrSeatTaken, "The database has one of those seats under another sale, so nothing was done. Choose other seats.")
	case state == lockTimedOut:
		return domain.Refuse(domain.ErrStorage, "Another program has kept the database %s locked for too long. Try again in a moment.", db)
	case timedOut(err):
		return domain.Refuse(domain.ErrStorage, "The database %s is too slow to answer. Try again in a moment; selling resumes when it does.", db)
	case lostConnection(err), strings.HasPrefix(state, shuttingDownClass), neverConnected(err) && state == "":
		return domain.Refuse(domain.ErrStorage, "The database %s cannot be reached (%s). Try again in a moment; selling resumes when it is back.", db, cause(err))
	}
	return domain.Refuse(domain.ErrStorage, "The database %s refused: %s.", db, cause(err))
}

// readOnly also drops the connections, so that the next ones can find a new primary.
func (db *DB) readOnly() error {
	db.pool.Reset()
	return domain.Refuse(domain.ErrStorage, "The database %s is read-only, as a standby is. Use the primary's address, or promote it.", db)
}

// unknownOutcome is the refusal of a commit whose answer never came.
func (db *DB) unknownOutcome(err error) error {
	return domain.Refuse(domain.ErrStorage, "The database %s stopped answering as this was being saved (%s), so it may or may not have been done. Repeat it with the same key, or look before doing it again.", db, cause(err))
}

// cause is the innermost error, without the library's account of the address.
func cause(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Message
	}
	for {
		switch wrapper := err.(type) { //nolint:errorlint // this is the unwrapping
		case interface{ Unwrap() []error }:
			err = wrapper.Unwrap()[0]
		case interface{ Unwrap() error }:
			if wrapper.Unwrap() == nil {
				return err.Error()
			}
			err = wrapper.Unwrap()
		default:
			return err.Error()
		}
	}
}
