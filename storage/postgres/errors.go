package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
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
	deadlock          = "40P01"
	shuttingDownClass = "57P"
)

func stateOf(err error) string {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return answer.Code
	}
	return ""
}

// refusedData reports whether the fault is in what was written: a bad value, a broken constraint or a limit.
func refusedData(err error) bool {
	state := stateOf(err)
	return state != "" && slices.Contains([]string{"22", "23", "54"}, state[:2])
}

func seatRefused(err error) bool {
	answer, ok := errors.AsType[*pgconn.PgError](err)
	return ok && answer.ConstraintName == "one_sale_a_seat"
}

// refusal is a domain.Error about the database.
type refusal struct {
	error
	public string
}

func (r *refusal) Unwrap() error { return r.error }

// Public is the message for callers who should not learn where the database is.
func (r *refusal) Public() string { return r.public }

// refuse takes a sentence whose first %s is the database.
func (db *DB) refuse(format string, args ...any) error {
	about := func(subject string) string { return fmt.Sprintf(format, append([]any{subject}, args...)...) }
	return &refusal{domain.Refuse(domain.ErrStorage, "%s", about("The database "+db.name)), about("The database")}
}

func (db *DB) unreadable(err error) error {
	return domain.Refuse(domain.ErrDataDamaged, "A record in the database cannot be read: %v. If a newer boxoffice wrote it, upgrade this one.", err)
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
		return db.refuse("%s refused the user name or password. Correct it in the address, PGPASSWORD or the password file.")
	case state == noSuchDatabase:
		return db.refuse("%s does not exist. Check its name, or make it with createdb.")
	case state == noSuchTable:
		return domain.Refuse(domain.ErrNoVenue, `No venue is set up in the database %s. Run "boxoffice setup VENUE.toml" first.`, db)
	case state == readOnlyServer:
		return db.readOnly()
	case seatRefused(err):
		return domain.Refuse(domain.ErrSeatTaken, "The database has one of those seats under another sale, so nothing was done. Choose other seats.")
	case state == lockTimedOut:
		return db.refuse("%s has been kept locked by another program for too long. Try again in a moment.")
	case timedOut(err):
		return db.refuse("%s is too slow to answer. Try again in a moment; selling resumes when it does.")
	case lostConnection(err), strings.HasPrefix(state, shuttingDownClass), neverConnected(err) && state == "":
		return db.refuse("%s cannot be reached (%s). Try again in a moment; selling resumes when it is back.", cause(err))
	}
	return &refusal{domain.Refuse(domain.ErrStorage, "The database %s refused: %s.", db, cause(err)), "The database refused the request."}
}

// readOnly also drops the connections, so that the next ones can find a new primary.
func (db *DB) readOnly() error {
	db.reset()
	return db.refuse("%s is read-only, as a standby is. Use the primary's address, or promote it.")
}

// unknownOutcome is the refusal of a commit whose answer never came.
func (db *DB) unknownOutcome(err error) error {
	return db.refuse("%s stopped answering as this was being saved (%s), so it may or may not have been done. Repeat it with the same key, or look before doing it again.", cause(err))
}

// cause is the innermost error, without the library's account of the address.
func cause(err error) string {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return answer.Message
	}
	if _, lookup := errors.AsType[*net.DNSError](err); lookup {
		return "its host's name cannot be looked up"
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
