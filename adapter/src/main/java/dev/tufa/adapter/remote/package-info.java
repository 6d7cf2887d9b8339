/**
 * Other databases, read through their JDBC drivers. {@link Attachments} holds each {@link AttachedDatabase}, whose
 * {@link RemoteTable}s are described afresh for every statement. A {@link Dialect} knows one product's types, and which
 * comparisons mean there what they mean here. Every call into a driver goes through a {@link Link}, which keeps it
 * cancellable and keeps passwords out of its errors.
 */
@NullMarked
package dev.tufa.adapter.remote;

import org.jspecify.annotations.NullMarked;
