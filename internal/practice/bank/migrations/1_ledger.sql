-- +goose Up

-- The practice bank. No transaction touches both these tables and a venue's
-- records, just as none could with a real bank. Amounts are in minor units.

create table bank_charges (
	venue    text collate "C",
	key      text collate "C",
	state    text not null,
	amount   bigint not null,
	card     text not null,
	refunded bigint not null,
	outcome  text not null, -- what a pending charge becomes
	due      timestamptz,   -- and when
	primary key (venue, key)
);
create index on bank_charges (venue, key) where state = 'pending';

create table bank_refunds (
	venue  text collate "C",
	key    text collate "C",
	charge text collate "C" not null,
	amount bigint not null,
	primary key (venue, key)
);

-- How badly the bank has been told to behave.
create table bank_conditions (
	venue  text collate "C" primary key,
	record json not null
);
