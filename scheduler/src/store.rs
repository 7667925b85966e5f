//! The folder or bucket that artifacts pass through.

use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use futures::future::{BoxFuture, FutureExt, TryFutureExt};
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey as Key};
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{ClientConfigKey, ObjectStore, ObjectStoreExt, PutPayload, RetryConfig};
use tokio::time::{sleep, timeout};

use crate::error::root_cause;
use crate::notifier::Outage;
use crate::server::CONNECT_TIMEOUT;
use crate::{Error, Temporal};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// A new bucket may have to allocate storage first.
const FIRST_WRITE_TIMEOUT: Duration = Duration::from_mins(1);
const SLOW_RESPONSE: Duration = Duration::from_secs(20);
/// Tells backups, and the bundle of a folder that holds the store, to skip it.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// Every call waits out an outage. Drop its future to give up.
pub(crate) struct Store {
    objects: Box<dyn ObjectStore>,
    outage: Outage,
}

impl Store {
    /// Opens `s3://bucket/prefix` or a folder, and checks that it can be written.
    pub fn open(location: &str, temporal: &Temporal) -> Result<Arc<Self>, Error> {
        let failed = |cause: String| Error::Store { location: location.into(), cause };
        let objects: Box<dyn ObjectStore> = match location.split_once("://") {
            Some(("s3", place)) => {
                let (bucket, prefix) = place.split_once('/').unwrap_or((place, ""));
                let bucket = s3(bucket)?.build().map_err(|cause| failed(cause.to_string()))?;
                Box::new(PrefixStore::new(bucket, format!("{prefix}/playlab")))
            }
            Some(("file", path)) => Box::new(folder(path).map_err(|it| failed(it.to_string()))?),
            None => Box::new(folder(location).map_err(|it| failed(it.to_string()))?),
            Some(_) => {
                let fix = "name a folder, or a bucket as s3://bucket/prefix";
                return Err(Error::Setting(format!("{location} is no kind of store; {fix}")));
            }
        };
        let within = |limit, call: BoxFuture<'_, object_store::Result<()>>| {
            let answer = temporal.0.runtime.block_on(async { timeout(limit, call).await });
            let answer = answer.map_err(|_| failed(format!("no answer in {limit:?}")))?;
            answer.map_err(|cause| failed(explain(&cause)))
        };
        // Listed first, since some servers would create a misspelt bucket on the first write.
        within(CONNECT_TIMEOUT, objects.list_with_delimiter(None).map_ok(drop).boxed())?;
        let tag = Path::from("CACHEDIR.TAG");
        within(FIRST_WRITE_TIMEOUT, objects.put(&tag, CACHE_TAG.into()).map_ok(drop).boxed())?;
        let outage = Outage::new(format!("the store {location}"), &temporal.0.notifier);
        Ok(Arc::new(Self { objects, outage }))
    }

    pub async fn put(&self, key: &str, bytes: Vec<u8>) {
        let (path, payload) = (Path::from(key), PutPayload::from(bytes));
        self.retry(|| self.objects.put(&path, payload.clone())).await;
    }

    pub async fn get(&self, key: &str) -> Option<Vec<u8>> {
        let path = Path::from(key);
        let read =
            || async { optional(async { self.objects.get(&path).await?.bytes().await }.await) };
        self.retry(read).await.map(Vec::from)
    }

    pub async fn has(&self, key: &str) -> bool {
        let path = Path::from(key);
        self.retry(|| async { optional(self.objects.head(&path).await) }).await.is_some()
    }

    pub async fn delete(&self, key: &str) {
        let path = Path::from(key);
        self.retry(|| async { optional(self.objects.delete(&path).await) }).await;
    }

    async fn retry<T, F: Future<Output = object_store::Result<T>>>(
        &self,
        call: impl Fn() -> F,
    ) -> T {
        loop {
            let mut call = pin!(call());
            let outcome = match timeout(SLOW_RESPONSE, &mut call).await {
                Ok(outcome) => outcome,
                Err(_) => {
                    self.outage.begin("it is slow to answer");
                    call.await
                }
            };
            match outcome {
                Ok(value) => {
                    self.outage.end();
                    return value;
                }
                Err(cause) => self.outage.begin(explain(&cause)),
            }
            sleep(RETRY_INTERVAL).await;
        }
    }
}

fn optional<T>(outcome: object_store::Result<T>) -> object_store::Result<Option<T>> {
    match outcome {
        Err(object_store::Error::NotFound { .. }) => Ok(None),
        other => other.map(Some),
    }
}

fn explain(error: &object_store::Error) -> String {
    let cause = root_cause(error);
    if cause.contains("NoSuchBucket") {
        "there is no such bucket; create it first".into()
    } else if cause.contains("403 Forbidden") {
        "access is denied; check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY".into()
    } else {
        cause
    }
}

fn folder(path: &str) -> io::Result<LocalFileSystem> {
    let own = PathBuf::from(path).join("playlab");
    // Not its parents: a share that is not mounted must not be replaced by an empty folder.
    for folder in [path.as_ref(), own.as_path()] {
        match fs::create_dir(folder) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause),
            _ => {}
        }
    }
    LocalFileSystem::new_with_prefix(own).map_err(io::Error::other)
}

fn s3(bucket: &str) -> Result<AmazonS3Builder, Error> {
    let builder = AmazonS3Builder::from_env().with_bucket_name(bucket);
    let is_set = |keys: &[Key]| keys.iter().all(|key| builder.get_config_value(key).is_some());
    let sources: [&[Key]; 5] = [
        &[Key::AccessKeyId],
        &[Key::WebIdentityTokenFile, Key::RoleArn],
        &[Key::ContainerCredentialsRelativeUri],
        &[Key::ContainerCredentialsFullUri, Key::ContainerAuthorizationTokenFile],
        &[Key::MetadataEndpoint],
    ];
    // The library would fall back on the cloud's metadata service, which the user never named.
    if !sources.into_iter().any(is_set) {
        let fix = "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
        return Err(Error::Setting(format!("there are no credentials for s3://{bucket}; {fix}")));
    }
    let endpoint =
        [Key::S3Endpoint, Key::Endpoint].iter().find_map(|it| builder.get_config_value(it));
    Ok(builder
        .with_allow_http(endpoint.is_some_and(|url| url.starts_with("http://")))
        .with_disable_bulk_delete(true)
        .with_config(Key::Client(ClientConfigKey::Timeout), "10m")
        .with_retry(RetryConfig { max_retries: 2, ..RetryConfig::default() }))
}
