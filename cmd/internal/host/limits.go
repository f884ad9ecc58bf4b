package host

import (
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The limits, which docs/contest.md states.
const (
	maxConnections        = 1000
	maxAddressConnections = 200
	maxConnectedBots      = 64
	// maxUploads is how many are received at once.
	maxUploads = 4
	// maxRendering is how many requests may wait for a page to be made.
	maxRendering = 64
	// maxEntrants leaves room, below a pool's limit, for those that are on their way in.
	maxEntrants = 1800

	requestTime = time.Minute
	uploadTime  = 5 * time.Minute
)

// An allowance is a rate, and the burst that may come at once.
type allowance struct {
	name  string
	rate  rate.Limit
	burst int
}

var (
	// readerRate is for an address, and the rest for an author.
	readerRate = allowance{"reader", 100, 300}
	authorRate = allowance{"author", 10, 50}
	// uploadRate counts uploads that are refused too, as reading one is work.
	uploadRate = allowance{"upload", rate.Every(10 * time.Second), 30}
	// versionRate is for connecting another bot than last time, which makes an entrant.
	versionRate = allowance{"version", rate.Every(3 * time.Minute), 20}
)

// maxBuckets bounds the memory of rates.
const maxBuckets = 50_000

// rates keeps a bucket for each allowance and client.
type rates struct {
	mu      sync.Mutex
	buckets map[[2]string]*rate.Limiter
}

func (r *rates) allow(a allowance, client string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := [2]string{a.name, client}
	if r.buckets[key] == nil {
		if r.buckets == nil || len(r.buckets) == maxBuckets {
			r.buckets = map[[2]string]*rate.Limiter{}
		}
		r.buckets[key] = rate.NewLimiter(a.rate, a.burst)
	}
	return r.buckets[key].Allow()
}

// client returns who a request is from. Of X-Forwarded-For only the last address is the proxy's own word.
func (h *host) client(r *http.Request) string {
	if forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ","); h.BehindProxy && forwarded != "" {
		return network(strings.TrimSpace(forwarded[strings.LastIndexByte(forwarded, ',')+1:]))
	}
	return network(r.RemoteAddr)
}

// network returns an address without its port. One of IPv6 stands for the 64-bit network that a subscriber gets.
func network(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	ip, _ := netip.ParseAddr(address) // Those that are none share one allowance.
	if ip = ip.Unmap(); ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return ip.String()
}

// slots bounds how many of something there are at once, in all and for each holder.
type slots struct {
	most, each int

	mu    sync.Mutex
	taken int
	held  map[string]int
}

func newSlots(most, each int) *slots { return &slots{most: most, each: each, held: map[string]int{}} }

// take returns what gives the slot back, or nil if there is none.
func (s *slots) take(holder string) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken == s.most || s.held[holder] == s.each {
		return nil
	}
	s.taken++
	s.held[holder]++
	return sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.taken--
		if s.held[holder]--; s.held[holder] == 0 {
			delete(s.held, holder)
		}
	})
}

// A limitedListener closes at once any connection for which it has no slot.
type limitedListener struct {
	net.Listener
	slots *slots
}

func (l *limitedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if release := l.slots.take(network(conn.RemoteAddr().String())); release != nil {
			return &limitedConn{conn.(*net.TCPConn), release}, nil
		}
		_ = conn.Close() // Nothing was written to it.
	}
}

type limitedConn struct {
	*net.TCPConn
	release func()
}

func (c *limitedConn) Close() error {
	c.release()
	return c.TCPConn.Close()
}
