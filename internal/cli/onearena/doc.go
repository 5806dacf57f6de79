// Package onearena lets a program that imports it run under "ulimit -v".
//
// The C library reserves 64 MiB of address space for each thread. Under a limit
// it takes all that there is, and Go then crashes when its heap grows. It reads
// the setting that prevents this only at the start, so the program starts again.
package onearena
