package acw_test

import (
	"testing"

	"github.com/sandtable/sandtable/env/envtest"
)

func TestWildScenariosKeepTheContract(t *testing.T) {
	if err := envtest.Check(2, open(t, "acw/wild")); err != nil {
		t.Error(err)
	}
}
