-- +goose Up

-- Each "record" is the whole of a domain record, as JSON. The columns beside it
-- are worked out from it, for finding it. Every key starts with the venue.

create table venues (
	venue    text collate "C" primary key,
	version  bigint not null, -- of the settings: this row and the shows
	record   json,
	roster   json,
	recovery json,
	shelf    bigint not null default 0, -- of its programme
	staging  bigint                     -- the shelf that a large import is filling
);

-- A venue has a second shelf of shows only during a large import.
create table shelved_shows (
	venue  text collate "C",
	stem   text collate "C",
	id     text collate "C" not null, -- in lower case
	starts timestamptz not null,
	record json not null,
	shelf  bigint,
	primary key (venue, stem, shelf)
);
create index on shelved_shows (venue, id);
create index on shelved_shows (venue, starts, id);

-- A step on a show locks its row.
create view shows as
select venue, stem, id, starts, record from shelved_shows s
where shelf = coalesce((select shelf from venues v where v.venue = s.venue), 0);

-- How often what a lock covers has changed. With no row, the version is 1.
create table versions (
	venue   text collate "C",
	kind    text collate "C",
	name    text collate "C",
	version bigint not null,
	primary key (venue, kind, name)
) with (fillfactor = 50);

create table sales (
	venue   text collate "C",
	code    text collate "C",
	stem    text collate "C" not null,
	version bigint not null, -- its show's, when it last changed
	open    boolean not null,
	created timestamptz not null,
	terms   text collate "C" not null, -- by which its customer is found, each after a space
	record  json not null,
	primary key (venue, code)
) with (toast_tuple_target = 8160);
create index on sales (venue, stem, version);
create index on sales (venue, code) where open;

-- Who has each seat. No rule reads it: it is here to refuse a double sale.
create table seats (
	venue text collate "C",
	stem  text collate "C",
	seat  text collate "C",
	sale  text collate "C" not null,
	primary key (venue, stem, seat)
);
create index on seats (venue, sale);

-- A row for each of a sale's terms, kept by the triggers below.
create table customers (
	venue   text collate "C" not null,
	term    text collate "C" not null,
	created timestamptz not null,
	sale    text collate "C" not null,
	terms   text collate "C" not null
);
create index on customers (venue, term, created desc, sale);

create table parties (
	venue  text collate "C",
	code   text collate "C",
	record json not null,
	primary key (venue, code)
);

-- The head of each show's waiting room, by the show's stem.
create table rooms (
	venue  text collate "C",
	code   text collate "C",
	record json not null,
	primary key (venue, code)
) with (fillfactor = 50);

create table places (
	venue   text collate "C",
	code    text collate "C", -- in order of arrival within a show
	stem    text collate "C" not null,
	version bigint not null, -- its room's, when it last changed
	record  json not null,
	primary key (venue, code)
);
create index on places (venue, stem, version);

create table gift_cards (
	venue  text collate "C",
	code   text collate "C",
	record json not null,
	primary key (venue, code)
);

create table coupon_uses (
	venue  text collate "C",
	code   text collate "C",
	record json not null,
	primary key (venue, code)
);

create table shifts (
	venue  text collate "C",
	number bigint,
	open   boolean not null,
	record json not null,
	primary key (venue, number)
) with (fillfactor = 50);
create index on shifts (venue, number) where open;

-- The answers given under idempotency keys.
create table keys (
	venue  text collate "C",
	name   text collate "C", -- the token, a line break and the key
	day    integer not null,
	record json not null,
	primary key (venue, name)
) with (toast_tuple_target = 8160);
create index on keys (venue, day);

-- The nonces of the last few minutes. Each starts with its time.
create table nonces (
	venue text collate "C",
	nonce text collate "C",
	primary key (venue, nonce)
);

-- Within a show, numbers are in the order of the commits. Across shows they
-- need not be, so servers follow each other by transaction.
create table journal (
	venue       text collate "C",
	day         integer, -- the business day, counted from 1970
	number      bigint generated always as identity,
	stem        text collate "C" not null,
	writer      bigint not null, -- drawn by each process as it starts; 0 for a copy
	transaction xid8 not null default pg_current_xact_id(),
	record      json not null,
	primary key (venue, day, number)
);
create index on journal (venue, stem, day, number);
create index on journal (venue, transaction) where writer <> 0;

-- The SSH key that all the servers show.
create table host_key (
	only_one boolean primary key default true check (only_one),
	pem      text not null
);

-- +goose StatementBegin
create function index_customer() returns trigger language plpgsql as $$
begin
	if tg_op = 'UPDATE' then
		delete from customers
		where venue = old.venue and term = any (string_to_array(old.terms, ' ')) and created = old.created and sale = old.code;
	end if;
	insert into customers select new.venue, string_to_table(new.terms, ' '), new.created, new.code, new.terms;
	return null;
end $$;

create trigger new_customer after insert on sales
	for each row when (new.terms <> '') execute function index_customer();
create trigger changed_customer after update on sales
	for each row when (new.terms <> old.terms or new.created <> old.created) execute function index_customer();

-- What may have no row, such as a key or a till's next shift, has an advisory lock.
create function lock_number(venue text, kind text, name text) returns bigint language sql immutable
	return hashtextextended(venue || E'\n' || kind || E'\n' || name, 0);

-- try_lock_show never waits. Rows come and go only while the settings are locked.
create function try_lock_show(the_venue text, the_stem text) returns boolean language plpgsql as $$
begin
	perform from shows where venue = the_venue and stem = the_stem for no key update skip locked;
	if found then
		return true;
	end if;
	return not exists (select from shows where venue = the_venue and stem = the_stem)
		and pg_try_advisory_xact_lock(lock_number(the_venue, 'show', the_stem));
end $$;

-- queue_for_locks takes all the locks, in the order given, or else none. It is
-- soon tired of waiting, because the steps of other shows wait behind it.
create function queue_for_locks(the_venue text, kinds text[], names text[]) returns void
language plpgsql set lock_timeout = '200ms' as $$
begin
	for i in 1 .. cardinality(kinds) loop
		perform from shows where kinds[i] = 'show' and venue = the_venue and stem = names[i] for no key update;
		if not found then
			perform pg_advisory_xact_lock(lock_number(the_venue, kinds[i], names[i]));
		end if;
	end loop;
exception when lock_not_available then
	return;
end $$;

-- claim_seats gives the changed sales exactly the seats listed, or fails.
create function claim_seats(the_venue text, changed text[], stems text[], names text[], owners text[]) returns void
language plpgsql as $$
declare
	kept    bigint;
	claimed bigint;
begin
	with had as (
		select ctid as place, (sale, seat) in (select * from unnest(owners, names)) as still
		from seats where venue = the_venue and sale = any (changed)
	), freed as (
		delete from seats where ctid = any (array(select place from had where not still))
	)
	select count(*) into kept from had where still;
	if kept = cardinality(names) then
		return;
	end if;

	insert into seats select the_venue, * from unnest(stems, names, owners) on conflict do nothing;
	get diagnostics claimed = row_count;
	if kept + claimed <> cardinality(names) then
		raise exclusion_violation using message = 'a seat belongs to another sale';
	end if;
end $$;
-- +goose StatementEnd
