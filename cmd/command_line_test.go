package cmd

import "testing"

func TestWindowsCommandLineKeepsItsPaths(t *testing.T) {
	got := windowsCommandLine([]string{`.\sandtable.exe`, `neural:model=runs\pig\model.safetensors`, `My Tables\farm.yaml`, "a,b"})
	if want := `.\sandtable.exe neural:model=runs\pig\model.safetensors "My Tables\farm.yaml" "a,b"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
