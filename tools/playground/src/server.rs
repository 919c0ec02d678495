//! The socket, and the loop that serves it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::{Offer, Workers, routes};

/// How long a connection may take to send a request's headers. An idle one is closed after this time too.
const HEADER_PATIENCE: Duration = Duration::from_secs(20);
const MAX_HEADER_BYTES: usize = 64 << 10;
/// How long to wait after a connection could not be accepted.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// A port of the loopback address.
pub struct Server(TcpListener);

impl Server {
    /// Begins to listen. Port 0 stands for any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Serves until the process ends.
    pub fn run(self, offer: Offer, workers: Workers) -> io::Result<()> {
        let service = TowerToHyperService::new(routes::router(offer, workers));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEADER_PATIENCE).max_buf_size(MAX_HEADER_BYTES);
        self.0.set_nonblocking(true)?;
        // One thread is enough, since all slow work is done in other processes.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.0)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => {
                        stream.set_nodelay(true).ok();
                        tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()));
                    }
                    // A lack of descriptors passes as idle connections time out.
                    Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
                }
            }
        })
    }
}
