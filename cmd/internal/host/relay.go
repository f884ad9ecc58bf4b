package host

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"github.com/coder/websocket"

	"github.com/sandtable/sandtable/agents/bot"
)

// A Relay plays over the wire that dial gives, until that or the player fails.
type Relay func(ctx context.Context, dial func() (bot.Wire, error)) error

// Connect has a relay play for the author until ctx ends, and starts it again whenever it fails. It gives up
// only if the bot cannot start or the host refuses the author. The identity tells one version from another.
func (c *Client) Connect(ctx context.Context, identity string, relay Relay) error {
	address := fmt.Sprintf("%sconnect?version=%x", c.api, sha256.Sum256([]byte(identity)))
	for told := ""; ; {
		dialled := false
		err := relay(ctx, func() (bot.Wire, error) {
			dialled = true
			// The bot stays running while the host is away.
			for {
				line, err := c.dial(ctx, address)
				if err == nil {
					told = ""
					c.log.Info().Msg("connected")
					return line, nil
				}
				if isFinal(err) {
					return nil, err
				}
				if told != err.Error() {
					told = err.Error()
					c.log.Warn().Err(err).Msg("not connected yet, so trying again")
				}
				if err := pause(ctx, retryPause); err != nil {
					return nil, err
				}
			}
		})
		if ctx.Err() != nil {
			return nil
		}
		if !dialled || isFinal(err) {
			return err
		}
		c.log.Warn().Err(err).Msg("the connection has ended, so the bot starts again")
		if pause(ctx, retryPause) != nil {
			return nil
		}
	}
}

func isFinal(err error) bool {
	refusal, refused := errors.AsType[*Refusal](err)
	return refused && !passing(err) && refusal.Status != http.StatusConflict && refusal.Status != http.StatusTooManyRequests
}

func (c *Client) dial(ctx context.Context, address string) (*wire, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	conn, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: c.http, HTTPHeader: c.header()})
	switch {
	case err == nil:
		return newWire(conn, maxAnswer), nil
	case response != nil && response.Body != nil:
		return nil, refusalIn(response)
	}
	return nil, err
}
