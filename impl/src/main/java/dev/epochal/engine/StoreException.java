package dev.epochal.engine;

/** A {@link CheckpointStore} could not read or write. The node stays open. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A failure that the store found itself. */
  public StoreException(String message) {
    super(message);
  }

  /** A failure of whatever lies under the store. */
  public StoreException(String message, Throwable cause) {
    super(message, cause);
  }
}
