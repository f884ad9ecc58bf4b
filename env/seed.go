package env

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
)

// A Seed is the root of a stream of random numbers, and of further seeds.
type Seed [32]byte

// ParseSeed returns the seed that a text stands for: 64 hexadecimal digits are
// the seed itself, and any other text, such as "7", is hashed.
func ParseSeed(text string) Seed {
	var s Seed
	if s.UnmarshalText([]byte(text)) != nil {
		return sha256.Sum256([]byte(text))
	}
	return s
}

// RandomSeed returns 256 bits from the operating system.
func RandomSeed() Seed {
	var s Seed
	_, _ = cryptorand.Read(s[:]) // Documented never to fail.
	return s
}

// Derive returns the seed of the nth stream for a purpose. It is one-way: a
// derived seed tells nothing of its parent or its siblings.
func (s Seed) Derive(purpose string, n int) Seed {
	message := append(make([]byte, 0, 96), s[:]...)
	message = binary.BigEndian.AppendUint64(message, uint64(n))
	return sha256.Sum256(append(message, purpose...))
}

// Rand returns the seed's stream, from ChaCha8.
func (s Seed) Rand() *rand.Rand { return rand.New(rand.NewChaCha8(s)) }

// Commitment returns the SHA-256 of the seed, which can be shown before the seed is.
func (s Seed) Commitment() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// String returns the seed as 64 hexadecimal digits.
func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// MarshalText writes the seed as 64 hexadecimal digits.
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *Seed) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(s)) {
		return fmt.Errorf("a seed has 64 hexadecimal digits, not %d", len(text))
	}
	_, err := hex.Decode(s[:], text)
	return err
}

// A Deal is the separate streams of one game.
type Deal struct {
	// Setup draws the scenario and its opening, and Dice every roll after that.
	Setup, Dice Seed
	// Agents is each seat's own stream.
	Agents [2]Seed
}

// Deal returns the streams of the nth game of a run.
func (s Seed) Deal(n int) Deal {
	return Deal{
		Setup:  s.Derive("setup", n),
		Dice:   s.Derive("dice", n),
		Agents: [2]Seed{s.Derive("seat 0", n), s.Derive("seat 1", n)},
	}
}

// PairedDeal is Deal for a run of pairs: games 2k and 2k+1 share their set-up.
// They never share dice, which a player could remember.
func (s Seed) PairedDeal(n int) Deal {
	deal := s.Deal(n)
	deal.Setup = s.Derive("setup", n-n%2)
	return deal
}
