// Package sshd lets many counters and commands share the one process that can
// have the data file open: the owner.
//
// Everything runs inside the owner, and a client only carries keys in and
// screens out, so each screen and command is written once. The carrier is SSH:
//
//   - On the socket in the data folder, between a Server and Attach. Whoever can
//     reach the socket could open the data file, so nobody is asked for a key.
//   - On the network, between a Network and any ssh client. Only a registered
//     till's key gets in, and it gets no shell, no forwarding and no file.
//
// An owner that quits and one that is killed look the same to its clients: the
// connection ends with no exit status. They try again, and one becomes the owner.
//
// The package knows nothing of what it runs. It is handed a Handler.
package sshd
