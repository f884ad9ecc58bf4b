package train

// Check says what would be wrong with the settings of a new run. It does not look at the folder.
func Check(s Settings) (err error) {
	r := &run{settings: s}
	if r.Recipe, err = newConfig(s); err != nil {
		return err
	}
	if err := r.Recipe.Network.Validate(); err != nil {
		return err
	}
	_, err = r.curriculum()
	return err
}
