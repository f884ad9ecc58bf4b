package cmd

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"
)

func TestWorkThatIgnoresAnInterruptIsLeft(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	never := make(chan struct{})
	defer close(never)
	if err := withGrace(ctx, time.Millisecond, func() error { <-never; return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if err := withGrace(ctx, time.Hour, func() error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("work that ends in time gives %v", err)
	}
}
