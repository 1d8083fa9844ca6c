import django.db.models.deletion
import replayer.library.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Agent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.SlugField(allow_unicode=True, db_index=False, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name='Hour',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.IntegerField()),
                ('snapshot', models.JSONField(help_text="Path to blob digest, at the hour's end.", null=True)),
                ('history', models.JSONField(help_text='Epoch ms, path and digest of each change.', null=True)),
                ('analysis_version', models.IntegerField(default=0)),
                ('revision', models.CharField(default=replayer.library.models.new_key, max_length=40)),
                ('duration', models.BigIntegerField(default=0)),
                ('origin', models.BigIntegerField(default=0, help_text='The epoch millisecond of moment 0.')),
                ('alignment', models.CharField(blank=True, max_length=20)),
                ('player', models.TextField(blank=True)),
                ('stats', models.JSONField(default=dict)),
                ('idle', models.JSONField(default=list)),
                ('tally', models.JSONField(default=dict)),
                ('memory_size', models.BigIntegerField(help_text='Null if the files are not known.', null=True)),
                ('file_changes', models.JSONField(default=list)),
                ('agent', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='hours', to='library.agent')),
            ],
        ),
        migrations.CreateModel(
            name='Recording',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(help_text='Of the source file.', max_length=64)),
                ('world_name', models.TextField()),
                ('end', models.IntegerField()),
                ('chunk_starts', models.JSONField()),
                ('packed_log', models.BinaryField()),
                ('packed_movement', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Explanation',
            fields=[
                ('hour', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='library.hour')),
                ('summary', models.JSONField()),
                ('feats', models.JSONField()),
                ('packed_account', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='FileVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.TextField()),
                ('ms', models.BigIntegerField(help_text="Null for the hour's starting state.", null=True)),
                ('blob', models.CharField(blank=True, help_text='A digest; empty once deleted.', max_length=64)),
                ('size', models.IntegerField()),
                ('origin', models.CharField(max_length=10)),
                ('entry', models.IntegerField(null=True)),
                ('hour', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='file_versions', to='library.hour')),
            ],
        ),
        migrations.AddField(
            model_name='hour',
            name='recording',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='hours', to='library.recording'),
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                ('title', models.CharField(max_length=200)),
                ('scripted', models.BooleanField(default=False)),
                ('visibility', models.CharField(choices=[('private', 'Private'), ('unlisted', 'Unlisted'), ('public', 'Public')], default='private', max_length=10)),
                ('key', models.CharField(default=replayer.library.models.new_key, help_text='Opens an unlisted run.', max_length=40)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('token_digests', models.JSONField(default=list, editable=False)),
                ('owner', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='recording',
            name='run',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='recordings', to='library.run'),
        ),
        migrations.CreateModel(
            name='Blob',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
                ('compressed', models.BinaryField()),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='blobs', to='library.run')),
            ],
        ),
        migrations.AddField(
            model_name='agent',
            name='run',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='agents', to='library.run'),
        ),
        migrations.CreateModel(
            name='Transcript',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(help_text='Of the source file.', max_length=64)),
                ('program', models.CharField(max_length=20)),
                ('version', models.TextField()),
                ('model_names', models.JSONField()),
                ('session_id', models.TextField()),
                ('prompt', models.TextField()),
                ('started_at', models.BigIntegerField(help_text='Epoch milliseconds, as are the page starts.')),
                ('length', models.IntegerField()),
                ('page_starts', models.JSONField()),
                ('warnings', models.JSONField()),
                ('packed_responses', models.BinaryField()),
                ('fingerprints', models.BinaryField(help_text='Tell a longer copy from another transcript.')),
                ('run', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='transcripts', to='library.run')),
            ],
        ),
        migrations.AddField(
            model_name='hour',
            name='transcript',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.RESTRICT, to='library.transcript'),
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.IntegerField()),
                ('kind', models.CharField(max_length=20)),
                ('at', models.BigIntegerField()),
                ('ended_at', models.BigIntegerField(null=True)),
                ('listing', models.BinaryField(help_text='What the transcript shows before a click, as JSON.')),
                ('packed_entry', models.BinaryField()),
                ('transcript', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='library.transcript')),
            ],
        ),
        migrations.CreateModel(
            name='Chunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.IntegerField()),
                ('data', models.BinaryField()),
                ('recording', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='library.recording')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('recording', 'number'), name='one_chunk')],
            },
        ),
        migrations.AddConstraint(
            model_name='recording',
            constraint=models.UniqueConstraint(fields=('run', 'digest'), name='one_recording'),
        ),
        migrations.AddConstraint(
            model_name='blob',
            constraint=models.UniqueConstraint(fields=('run', 'digest'), name='one_blob'),
        ),
        migrations.AddConstraint(
            model_name='agent',
            constraint=models.UniqueConstraint(fields=('run', 'name'), name='one_agent_a_name'),
        ),
        migrations.AddConstraint(
            model_name='hour',
            constraint=models.UniqueConstraint(fields=('agent', 'number'), name='one_hour'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('transcript', 'number'), name='one_entry'),
        ),
    ]
