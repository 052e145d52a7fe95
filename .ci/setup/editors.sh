# The VS Code extension's packages, and Neovim, for tests/lsp/test_editors.py. Source this file.
(cd editors/vscode && npm install --silent --no-audit --no-fund)
# Debian's Neovim is older than vim.lsp.config.
if [ -z "${MEDRULES_NVIM:-}" ] && command -v micromamba > /dev/null; then
    MEDRULES_NVIM="$(mktemp -d)/env/bin/nvim"
    micromamba create --quiet --yes --prefix "${MEDRULES_NVIM%/bin/nvim}" --channel conda-forge "nvim>=0.11.1"
    export MEDRULES_NVIM
fi
