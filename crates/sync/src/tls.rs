//! Whose certificate is trusted, and by which clock.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use roshid_domain::Digest;
use roshid_outbox::{Clock, SystemEnvironment};
use roshid_protocol::PairingCode;
use roshid_store::clock::SharedClock;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::time_provider::TimeProvider;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, SignatureScheme};

#[derive(Debug, Clone)]
pub enum CertificateTrust {
    /// A certificate that this computer's authorities have signed.
    Public,
    /// The certificate with this digest and no other, whatever its name and dates.
    Pinned(Digest),
    /// The certificate that this code was made for. The first handshake stores its digest.
    Pairing(PairingCode, Arc<OnceLock<Digest>>),
}

/// A certificate's dates are compared with the till's trusted time, so that a computer whose own clock is wrong can sync
/// once a person has given the date.
#[derive(Debug)]
struct TrustedTimeProvider(SharedClock);

impl TimeProvider for TrustedTimeProvider {
    fn current_time(&self) -> Option<UnixTime> {
        let millis = SystemEnvironment.now().saturating_add(self.0.get_state().offset);
        Some(UnixTime::since_unix_epoch(Duration::from_millis(millis.try_into().ok()?)))
    }
}

/// Unless `is_https`, no authorities are loaded: that is most of a short command's time.
pub(crate) fn build_tls_config(
    trust: &CertificateTrust,
    clock: &SharedClock,
    is_https: bool,
) -> Result<ClientConfig, Error> {
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere with a C compiler")]
    let provider = crypto::ring::default_provider();
    // It fails only if a provider is installed already.
    let _ = provider.clone().install_default();
    let provider = Arc::new(provider);
    let verifier: Arc<dyn ServerCertVerifier> = if matches!(trust, CertificateTrust::Public) && is_https {
        Arc::new(rustls_platform_verifier::Verifier::new(provider.clone())?)
    } else {
        Arc::new(PinningVerifier { trust: trust.clone(), algorithms: provider.signature_verification_algorithms })
    };
    Ok(ClientConfig::builder_with_details(provider, Arc::new(TrustedTimeProvider(clock.clone())))
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(verifier)
        .with_no_client_auth())
}

#[derive(Debug)]
struct PinningVerifier {
    trust: CertificateTrust,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for PinningVerifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let digest = Digest::compute(certificate);
        let is_trusted = match &self.trust {
            CertificateTrust::Public => false,
            CertificateTrust::Pinned(pinned) => *pinned == digest,
            CertificateTrust::Pairing(code, first_seen) => {
                code.matches_certificate(digest) && *first_seen.get_or_init(|| digest) == digest
            }
        };
        is_trusted.then(ServerCertVerified::assertion).ok_or(CertificateError::ApplicationVerificationFailure.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
