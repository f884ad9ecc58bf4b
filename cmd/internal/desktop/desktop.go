// Package desktop deals with a start by double click. Each system has its own signs of
// one, and gives the program another kind of window, or none.
package desktop
