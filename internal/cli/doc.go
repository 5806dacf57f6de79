// Package cli is the command line. A command only translates: words into one
// call on the domain, and its answer into a table, a sentence or package wire's JSON.
//
// # Adding a command
//
// Write a function that returns a command, and name it in commands.go. Its run
// function gets a call, which has all that it may use: c.office, c.request(),
// c.Files, c.Getenv, c.Terminal, and c.say or c.reply for the answer. It never
// touches package os, because it may be running inside another process: the one
// that has the data file open. See owner.go.
package cli
