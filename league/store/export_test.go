package store

import "database/sql"

const ApplicationID = applicationID

func (s *Store) Writer() *sql.DB { return s.writer }
func (s *Store) Path() string    { return s.path }
func (s *Store) Dir() string     { return s.dir }
