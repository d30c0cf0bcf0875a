"""The stand-in's part of WiredTiger's helpers for disaggregated storage."""
import wiredtiger


def disagg_test_class(test):
    return test


def gen_disagg_storages(disagg_only):
    return []


class DisaggSchemaEpochMixin:
    def disagg_advance_checkpoint(self, conn):
        conn.call('pickup')

    def uri_in_shared_metadata(self, conn, uri):
        return wiredtiger.table_of(uri) in conn.node['last']['tables']
