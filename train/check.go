package train

// Check says what would be wrong with the settings of a new run. It does not look at the folder.
func Check(s Settings) error {
	shipped, err := shippedConfig(s.Game.Rules)
	if err != nil {
		return err
	}
	r := &run{settings: s}
	if r.Recipe, err = shipped.amended(s); err != nil {
		return err
	}
	if err := r.Recipe.Network.Validate(); err != nil {
		return err
	}
	_, err = r.curriculum()
	return err
}
