//! A certificate chain and its key, ready to accept TLS connections.

use std::path::Path;
use std::sync::Arc;

use roshid_domain::Digest;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use tokio_rustls::TlsAcceptor;

use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Tls {
    pub(crate) acceptor: TlsAcceptor,
    fingerprint: Digest,
}

impl Tls {
    /// The file at `chain_path` has the server's certificate first, then the rest of its chain.
    pub fn from_pem_files(chain_path: impl AsRef<Path>, key_path: impl AsRef<Path>) -> Result<Self> {
        let chain_path = chain_path.as_ref();
        let key_path = key_path.as_ref();
        let to_error = |path: &Path, error| Error::certificate(format!("{}: {error}", path.display()));
        let chain = CertificateDer::pem_file_iter(chain_path).and_then(Iterator::collect);
        let chain = chain.map_err(|error| to_error(chain_path, error))?;
        let key = PrivateKeyDer::from_pem_file(key_path).map_err(|error| to_error(key_path, error))?;
        Self::new(chain, key)
    }

    /// The digest of the server's certificate in DER form.
    pub fn fingerprint(&self) -> Digest {
        self.fingerprint
    }

    /// `key` is in PKCS #8 format.
    pub(crate) fn from_der(certificate: Vec<u8>, key: Vec<u8>) -> Result<Self> {
        Self::new(vec![certificate.into()], PrivatePkcs8KeyDer::from(key).into())
    }

    fn new(chain: Vec<CertificateDer<'static>>, key: PrivateKeyDer<'static>) -> Result<Self> {
        let certificate = chain.first().ok_or_else(|| Error::certificate("the certificate chain is empty"))?;
        let fingerprint = Digest::compute(certificate);
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds anywhere with a C compiler")]
        let builder = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let builder = builder.with_safe_default_protocol_versions().map_err(Error::certificate)?;
        let config = builder.with_no_client_auth().with_single_cert(chain, key).map_err(Error::certificate)?;
        Ok(Self { acceptor: Arc::new(config).into(), fingerprint })
    }
}
