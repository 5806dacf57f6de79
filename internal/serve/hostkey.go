package serve

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"boxoffice/domain"
)

// HostKeyName is the SSH host key's name in the data folder.
const HostKeyName = "ssh_host_ed25519_key"

func newHostKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // the system's random source does not fail
	return key
}

// hostKey reads the folder's key, and makes it the first time. A damaged one is
// never replaced, since every till would take a new key for an attack.
func hostKey(dir string) (ssh.Signer, error) {
	path := filepath.Join(dir, HostKeyName)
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
	file, err := os.CreateTemp(filepath.Dir(path), ".host-key-*")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	text := pem.EncodeToMemory(block)
	_, err = file.Write(text)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return nil, err
	}
	return text, os.Rename(file.Name(), path)
}
