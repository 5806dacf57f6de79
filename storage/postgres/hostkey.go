package postgres

import "context"

// HostKey is the SSH host key that all of the database's servers share, so that
// a till can go from one to another. The first to ask makes fresh that key.
func (db *DB) HostKey(fresh string) (pem string, err error) {
	err = db.Ask(func(ctx context.Context) error {
		return db.pool.QueryRow(ctx, `insert into host_key (pem) values ($1)
			on conflict (only_one) do update set pem = host_key.pem returning pem`, fresh).Scan(&pem)
	})
	return pem, err
}
