"""The stand-in's part of WiredTiger's helpers for disaggregated storage."""
import wiredtiger


def disagg_test_class(test):
    return test


def gen_disagg_storages(disagg_only):
    return []


class DisaggConfigMixin:
    ds_name = 'stand_in'

    def disagg_get_complete_checkpoint_meta(self):
        if not wiredtiger.shared['seq']:
            raise wiredtiger.WiredTigerError('WT_NOTFOUND: item not found')

    def disagg_advance_checkpoint(self, conn):
        self.disagg_get_complete_checkpoint_meta()
        conn.deliver()
