_dm4f() {
	local -a choices
	choices=(${(f)"$(dm4f completion zsh -- "${(@)words[2,CURRENT]}")"})
	if (($#choices)); then
		compadd -a choices
	else
		compset -P '--*='
		_files
	fi
}
compdef _dm4f dm4f
