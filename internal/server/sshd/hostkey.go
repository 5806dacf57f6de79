package sshd

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"boxoffice/domain"
	"boxoffice/internal/wholefile"
)

// hostKeyName is the SSH host key's name in the data folder.
const hostKeyName = "ssh_host_ed25519_key"

func newHostKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // the system's random source does not fail
	return key
}

// hostKey reads the folder's key, and makes it the first time. A damaged one is
// never replaced, since every till would take a new key for an attack.
func hostKey(dir string) (ssh.Signer, error) {
	path := filepath.Join(dir, hostKeyName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = makeHostKey(path)
	}
	var signer ssh.Signer
	if err == nil {
		signer, err = ssh.ParsePrivateKey(text)
	}
	if err != nil {
		return nil, domain.Refuse(domain.ErrStorage, "The host key %s cannot be used (%v). Put it right, or delete it to have a new one made.", path, err)
	}
	return signer, nil
}

func makeHostKey(path string) ([]byte, error) {
	block, err := ssh.MarshalPrivateKey(newHostKey(), "boxoffice")
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(block)
	return text, wholefile.Write(path, text)
}
