"""Gives the user that Redisson has stored another email. See MendingTest.java.

usage: mend_user.py CLASSPATH EMAIL < OLD > NEW
"""

import sys

import kryopp

user = kryopp.loads(sys.stdin.buffer, preset="redisson", classpath=sys.argv[1])
user["email"] = sys.argv[2]
sys.stdout.buffer.write(kryopp.dumps(user))
