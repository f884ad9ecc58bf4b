package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The functions here take a length n that is a positive multiple of 16.

const lessThan = 1

func add() {
	function("addAVX2", "(dst, src *float32, n int)", "is Add.", func() {
		dst, src := load("dst"), load("src")
		lanes(loadBytes("n"), func(in func(Register) Mem) {
			sum := fetch(in(dst))
			VADDPS(in(src), sum, sum)
			VMOVUPS(sum, in(dst))
		})
	})
}

func gate() {
	function("gateAVX2", "(dst, gradient, output *float32, n int)", "is Gate.", func() {
		dst, gradient, output, floor := load("dst"), load("gradient"), load("output"), zero()
		lanes(loadBytes("n"), func(in func(Register) Mem) {
			open := YMM()
			VCMPPS(U8(lessThan), in(output), floor, open)
			VANDPS(in(gradient), open, open)
			VMOVUPS(open, in(dst))
		})
	})
}

func adam() {
	signature := "(weights, mean, square, gradient *float32, n int, scale, beta1, rest1, beta2, rest2, rate, epsilon, keep, tiny float32)"
	function("adamAVX2", signature, "is Adam. Each rest is one less its beta.", func() {
		weights, mean, square, gradient := load("weights"), load("mean"), load("square"), load("gradient")
		c := map[string]VecVirtual{}
		for _, name := range []string{"scale", "beta1", "rest1", "beta2", "rest2", "rate", "epsilon", "keep", "tiny"} {
			c[name] = broadcast(address(name))
		}
		least := YMM()
		VMULPS(c["tiny"], c["tiny"], least)
		times := func(from Op, name string) VecVirtual {
			y := YMM()
			VMULPS(from, c[name], y)
			return y
		}
		flush := func(y VecVirtual) {
			small := YMM()
			VPSLLD(U8(1), y, small) // drop the sign
			VPSRLD(U8(1), small, small)
			VCMPPS(U8(lessThan), c["tiny"], small, small)
			VANDNPS(y, small, y)
		}
		lanes(loadBytes("n"), func(in func(Register) Mem) {
			g := times(in(gradient), "scale")
			flush(g)
			m := times(in(mean), "beta1")
			VFMADD231PS(g, c["rest1"], m)
			flush(m)
			VMOVUPS(m, in(mean))
			v := times(in(square), "beta2")
			VFMADD231PS(g, times(g, "rest2"), v)
			VMAXPS(least, v, v)
			VMOVUPS(v, in(square))
			VSQRTPS(v, v)
			VADDPS(c["epsilon"], v, v)
			VDIVPS(v, m, m)
			w := times(in(weights), "keep")
			VFNMADD231PS(m, c["rate"], w)
			flush(w)
			VMOVUPS(w, in(weights))
		})
	})
}
