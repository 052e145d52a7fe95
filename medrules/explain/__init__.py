"""Why a text gave the mentions that it did, and why it gave no others."""
