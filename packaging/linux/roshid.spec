# Wraps the tree that make-packages has laid out. rpm finds the linked libraries by itself.
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w9.xzdio

Name: roshid
Version: %{roshid_version}
Release: 1
Summary: Till for small shops that works with no network
License: MIT
# The tray's library is loaded only when it is needed.
Requires: libayatana-appindicator3.so.1()(64bit)
Requires: ca-certificates
Recommends: cups-client

%description
The till, its command line, and a server for hosting shops, which is off
until it is enabled.

%install
cp -a %{tree}/usr %{buildroot}

%post -f %{_sourcedir}/postinst

%preun -f %{_sourcedir}/prerm

%files
/usr/bin/*
/usr/lib/systemd/system/*
/usr/share/applications/*
/usr/share/fonts/truetype/roshid
/usr/share/icons/hicolor/*/apps/*
%license /usr/share/licenses/roshid
