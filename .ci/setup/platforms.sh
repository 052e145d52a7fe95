# The Debian packages that .ci/platform needs. Source this file as root.
# The newest Python may have no wheels yet, and then fugashi is compiled against MeCab.
platform_packages=(python3-venv g++ libmecab-dev locales)
[ "$(uname -m)" != x86_64 ] || platform_packages+=(wine wine64)
if ! dpkg -s "${platform_packages[@]}" > /dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${platform_packages[@]}"
fi
